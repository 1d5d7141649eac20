"""What passes between a page and the box. It is internal: the page and the box ship together.

A phone's link is `http://HOST/?k=KEY`, and the watch page's is `http://HOST/watch?k=OTHER_KEY`.
Both open the WebSocket `/ws?k=...`, with the header `Origin: http://HOST`, and the key decides
which kind it is. Each message is a JSON object, told by its `type`.

From a page:

    hello    token, language, unanswered   First. The token is "" until the phone has had a seat.
             listening                     A watch page has its sound on, and so speaks for the box.
    ping                                   Every 0.4 s. The box takes silence for lost Wi-Fi.
    away                                   The page is hidden, and its pings stop.
    look_up  word, limit                   The limit is the panel's, in syllables.

From a phone, each with a `number` that its answer repeats:

    join     name                   A new player.
    claim    player                 Asks to be a listed player; null takes that back.
                                    A phone that is somebody already may ask too.
    rename   name
    dress    character, colour
    stand    stays                  Gives the seat back to the box, or takes a slip off the list.
    leave                           Leaves the game as well, and sits out.
    tap      scope, action, text    The view's scope, and the id of one of its actions.
    react    mood                   Only while the view allows it.
    upkeep   job                    Asks for a permit, with or without a seat; null takes that back.

From the box:

    view     you, scene, ...        After `hello`, and whenever it changes. Only the latest is sent.
    done     number                 A number that was sent before gets the same answer again,
    refused  number, why, namesake  and so does each one in the next `hello`'s `unanswered`.
    seated   token                  To be kept for the next `hello`.
    permit   job, token             The box's answer to `upkeep`. With no token: it said no.
    invite   address, code, ...     How to join, whenever that changes. With no code: show none.
    sound    name                   To the watch page.
    speech   speaking               To a listening one: stop, and fetch the new line if `speaking`.
    found    word, verdict, note
    pong

A scene's picture is always a `ui.panels.Panel`. Close code 4000 says that phones are switched off.

Over HTTP, where a refusal is a status and a plain sentence, and the cookie `language` chooses one:

    POST /code                              Either typed code; answered with the path of its link.
    POST /key?k=KEY                         Why the WebSocket is refused: a browser will not say.
    POST /speech?k=OTHER_KEY                The line that is being spoken, as a WAV file.
    POST /deck?k=KEY&game=GAME&file=NAME    A file; answered with how it reads. `&keep=NAME` stores,
                                            and `&spoken=CODE` names the cards' language.
    POST /decks?k=KEY&do=JOB                A job of `deck_jobs`, with `&game=GAME&name=NAME`.
    POST /upkeep?k=KEY&permit=TOKEN         The permit's job. For a restore, the body is the backup.
"""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from blabbox.ui.panels import PhoneButton
from blabbox.ui.scenes import Scene

SWITCHED_OFF = 4000
TYPED = "typed"  # the action of a tap that has a text

UpkeepJob = Literal["backup", "restore", "report"]
Reaction = Literal["cheering", "gasping", "laughing"]


class Hello(Struct, frozen=True, tag="hello"):
    token: str = ""
    language: str = ""  # the box's, if empty
    unanswered: Annotated[tuple[int, ...], Meta(max_length=20)] = ()
    listening: bool = False


class Ping(Struct, frozen=True, tag="ping"):
    pass


class Away(Struct, frozen=True, tag="away"):
    pass


class LookUp(Struct, frozen=True, tag="look_up"):
    word: str
    limit: Annotated[int, Meta(ge=1, le=9)] = 1


class Request(Struct, frozen=True, kw_only=True):
    number: int = 0  # with 0, the box cannot tell a repeat


class Join(Request, frozen=True, tag="join"):
    name: str


class Claim(Request, frozen=True, tag="claim"):
    player: int | None


class Rename(Request, frozen=True, tag="rename"):
    name: str


class Dress(Request, frozen=True, tag="dress"):
    character: str
    colour: str


class Stand(Request, frozen=True, tag="stand"):
    stays: bool = True  # false if this phone's player was a slip


class Leave(Request, frozen=True, tag="leave"):
    pass


class Tap(Request, frozen=True, tag="tap"):
    scope: str
    action: str
    text: str = ""


class React(Request, frozen=True, tag="react"):
    mood: Reaction


class AskUpkeep(Request, frozen=True, tag="upkeep"):
    job: UpkeepJob | None


class Silent(Struct, frozen=True):
    """From the server: nothing has come from this page for so many seconds."""

    seconds: float


class Back(Struct, frozen=True):
    """From the server: a silent page has spoken again."""


class Listed(Struct, frozen=True):
    """A player, as a phone without a seat sees them."""

    player: int
    name: str
    guarded: bool  # the box would have to agree
    face: str = ""


class View(Struct, frozen=True, tag="view"):
    you: str = ""
    face: str = ""
    status: str = ""  # this player's own: their team, or a join or a leave that has to wait
    scene: Scene | None = None
    scope: str = ""  # names the box's page or game, so that no tap meant for another fits
    # Buttons that have only just come up, by id, and for how many seconds they take no tap.
    held: dict[str, float] = {}
    settle_seconds: float = 0  # the same, for when the page itself moves things about
    menu: PhoneButton | None = None  # the game's
    own: tuple[PhoneButton, ...] = ()  # this player's own choices
    may_react: bool = False
    leave_question: str = ""
    may_be_a_slip: bool = False  # so that giving up the seat can take its player off the list
    # For a phone without a seat.
    players: tuple[Listed, ...] = ()
    room: bool = False  # for a new player
    asking: str = ""  # the player that it wants to be, until the box answers
    news: str = ""  # why it has no seat
    elsewhere: bool = False  # its seat has since been opened in another tab
    # For the watch page.
    music: str = ""  # the piece that it should play
    soft_music: bool = False
    # For all.
    decks: bool = False  # whether they may be changed
    upkeep: str = ""  # the job that it has asked for, until the box answers
    calm: bool = False
    language: str = ""


class Done(Struct, frozen=True, tag="done"):
    number: int


class Refused(Struct, frozen=True, tag="refused"):
    number: int
    why: str
    namesake: Listed | None = None  # who has the name that was asked for: "Is that you?"


class Seated(Struct, frozen=True, tag="seated"):
    token: str


class Permit(Struct, frozen=True, tag="permit"):
    job: UpkeepJob
    token: str


class Invite(Struct, frozen=True, tag="invite"):
    address: str = ""
    code: str = ""
    modules: tuple[str, ...] = ()  # the QR code's rows, with "1" where it is dark
    network: str = ""  # the box's own Wi-Fi, if it has one
    watch_code: str = ""


class Played(Struct, frozen=True, tag="sound"):
    name: str


class Speech(Struct, frozen=True, tag="speech"):
    speaking: bool


class Found(Struct, frozen=True, tag="found"):
    word: str
    verdict: str
    note: str


class Pong(Struct, frozen=True, tag="pong"):
    pass


SeatChange = Join | Claim | Rename | Dress | Stand | Leave
FromPhone = Hello | Ping | Away | LookUp | SeatChange | Tap | React | AskUpkeep
ToLobby = (
    Hello | SeatChange | Tap | React | AskUpkeep | Silent | Back
)  # the server answers the others
Answer = Done | Refused
ToPhone = View | Answer | Seated | Permit | Invite | Played | Speech | Found | Pong
Outbox = list[tuple[int, ToPhone]]  # each with the number of its connection

decode = msgspec.json.Decoder(FromPhone).decode
encode = msgspec.json.Encoder().encode
