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


class NoCopyError(UserError):
    template = "No copy could be written. Add a sentence about the work or the workplace, or loosen the limits."


class ConflictError(UserError):
    template = "The required word “{word}” is banned, by you or by the medium."


class RequiredTooLongError(UserError):
    template = "The words that every line must have count {length}, and the limit is {limit}."


class OpeningError(UserError):
    template = "The line that you started has “{word}”, which is banned or is not in the posting."


class LongLineError(UserError):
    template = "The line has {length:,} characters. The limit is {limit:,}."


class UnknownMediumError(UserError):
    template = "There is no medium named “{name}”. Choose from {names}."


class UnknownClientError(UserError):
    template = "The library has no client named “{name}”."


class EmptyLineError(UserError):
    template = "The line is empty."


class NothingToExportError(UserError):
    template = "There are no lines to export."


class MixedClientsError(UserError):
    template = "A proposal is for one client, and these lines belong to several. Select one client's lines."


class NameTakenError(UserError):
    template = "The name “{name}” is empty or already in use."


class NoFigureError(UserError):
    template = "This style opens with a figure, and the text has none. Choose another style, or add a figure."


class RequiredMissingError(UserError):
    template = "The required word “{word}” is not in the posting. Copy only says what the posting does."


class UnreadableFileError(UserError):
    template = "{path} cannot be read: {cause}"


class UnwritableFileError(UserError):
    template = "{path} cannot be written: {cause}"


class NotTextError(UserError):
    template = "{path} is not text in UTF-8, UTF-16 or Shift_JIS."


class FileTypeError(UserError):
    template = "{path} must end in one of {suffixes}."


class FileTakenError(UserError):
    template = "{path} already exists. Choose another name, or pass --overwrite."


class BadRowError(UserError):
    template = "{path}, line {line}: {cause}"


class MissingColumnError(UserError):
    template = "{path} has no row with a “{column}” column."


class FewPairsError(UserError):
    template = "{count} pairs are usable, and at least {least} are needed. A copy must share words with its posting."


class UnknownModelError(UserError):
    template = "There is no model named “{name}”. `tsukami models` lists them."


class ModelNameError(UserError):
    template = "“{name}” cannot name a model. Use up to 60 letters, digits, hyphens and underscores."


class ModelTakenError(UserError):
    template = "A model named “{name}” already exists. Choose another name."


class DamagedModelError(UserError):
    template = "The model in {folder} is damaged: {cause}"


class NewerModelError(UserError):
    template = "The model in {folder} was made by a newer Tsukami. Update Tsukami to use it."


class LibraryError(UserError):
    template = "The library {path} cannot be used: {cause}"


class NewerLibraryError(UserError):
    template = "The library {path} was saved by a newer Tsukami. Update Tsukami to open it."


class EngineStoppedError(UserError):
    template = "The engine stopped unexpectedly ({cause}). Your work is saved; please try again."


class LargeFileError(UserError):
    template = "{path} is larger than the limit of {limit} MB."
