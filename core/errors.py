"""The errors that a user can cause. `template` is English, and the key of its translations."""


class UserError(Exception):
    template = ""

    def __init__(self, **details: object) -> None:
        super().__init__()
        self.details = details

    def __str__(self) -> str:
        return self.template.format(**self.details)


class EmptyPostingError(UserError):
    template = "The posting is empty. Paste the text of a job posting."


class NotJapaneseError(UserError):
    template = "The posting is not in Japanese. Tsukami writes copy for Japanese postings."


class LongPostingError(UserError):
    template = "The posting has {length:,} characters. The limit is {limit:,}."
