"""Presses that many tests of the table make."""


def a_round(box):
    box.pull_fuse()
    box.wait_for("kablab_lost")


def to_the_menu(box):
    box.press("Menu")
    box.choose("Main menu")
