// Written from wire.py by `python -m tools.wire_types`. Only the type check reads it.

type FromBox = View | Done | Refused | Seated | Permit | Invite | Played | Speech | Found | Pong;
type FromPhone = Hello | Ping | Away | LookUp | Join | Claim | Rename | Dress | Stand | Leave | Tap | React | AskUpkeep;
type PhoneRequest = Join | Claim | Rename | Dress | Stand | Leave | Tap | React | AskUpkeep;

interface Theme { backdrop: "boulders" | "dots" | "rays" | "stripes"; ground: string; pattern: string; well: string; soft: string; accent: string }
interface PhoneButton { id: string; label: string; colour: "red" | "yellow" | "blue" | "green"; size: "big" | "normal" | "small" }
interface PhoneCard { art: string; name: string; does: string; count: number; why_not: string; offers: Array<PhoneButton> }
interface Countdown { label: string; seconds: number; left: number }
interface Tile { art: string; text: string; faded: boolean }
interface Target { action: string; text: string; detail: string; marked: boolean; hint: string; art: string; badge: string }
interface Panel { art: string; clock: string; prompt: Array<[string, string]>; shown: Array<PhoneCard>; shown_as: string; hand: Array<PhoneCard>; offers: Array<PhoneButton>; countdown: Countdown | null; look_up: boolean; syllable_limit: number; tiles: Array<Tile>; motion: "" | "blast" | "burning" | "confetti" | "drumroll" | "falling" | "reveal" | "smoke"; buzz: boolean; rows: Array<Target>; featured: number | null; shout: string; waiting: string }
interface Seat { name: string; note: string; tokens: number; active: boolean; out: boolean; action: string; faces: Array<string> }
interface Sticker { motion: "peek" | "snip" | "swing"; face: string; art: string; text: string; since: number; slot: number }
interface Scene { name: string; theme: Theme; title: string; headline: string; lines: Array<string>; picture: Panel; seats: Array<Seat>; corner: string; typing: boolean; audience: Array<number> | null; faces: Array<string>; buttons: Array<["red" | "yellow" | "blue" | "green", string]>; notice: string; stickers: Array<Sticker> }
interface Listed { player: number; name: string; guarded: boolean; face: string }
interface View { type: "view"; you: string; face: string; status: string; scene: Scene | null; scope: string; held: Record<string, number>; settle_seconds: number; menu: PhoneButton | null; own: Array<PhoneButton>; may_react: boolean; leave_question: string; may_be_a_slip: boolean; players: Array<Listed>; room: boolean; asking: string; news: string; elsewhere: boolean; music: string; soft_music: boolean; decks: boolean; upkeep: string; calm: boolean; language: string }
interface Done { type: "done"; number: number }
interface Refused { type: "refused"; number: number; why: string; namesake: Listed | null }
interface Seated { type: "seated"; token: string }
interface Permit { type: "permit"; job: "backup" | "report" | "restore"; token: string }
interface Invite { type: "invite"; address: string; code: string; modules: Array<string>; network: string; watch_code: string }
interface Played { type: "sound"; name: string }
interface Speech { type: "speech"; speaking: boolean }
interface Found { type: "found"; word: string; verdict: string; note: string }
interface Pong { type: "pong" }
interface Hello { type: "hello"; token?: string; language?: string; unanswered?: Array<number>; listening?: boolean }
interface Ping { type: "ping" }
interface Away { type: "away" }
interface LookUp { type: "look_up"; word: string; limit?: number }
interface Join { type: "join"; name: string; number?: number }
interface Claim { type: "claim"; player: number | null; number?: number }
interface Rename { type: "rename"; name: string; number?: number }
interface Dress { type: "dress"; character: string; colour: string; number?: number }
interface Stand { type: "stand"; stays?: boolean; number?: number }
interface Leave { type: "leave"; number?: number }
interface Tap { type: "tap"; scope: string; action: string; text?: string; number?: number }
interface React { type: "react"; mood: "cheering" | "gasping" | "laughing"; number?: number }
interface AskUpkeep { type: "upkeep"; job: "backup" | "report" | "restore" | null; number?: number }
