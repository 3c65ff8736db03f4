"""The errors that a user can cause. `template` is English, and the key of its translations."""

from collections.abc import Sequence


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
    template = "{path} is not text in UTF-8, UTF-16 or Shift_JIS. Check that its name ends as its format does."


class FileTypeError(UserError):
    template = "{path} must end in one of {suffixes}."


class FileTakenError(UserError):
    template = "{path} already exists. Choose another name, or pass --overwrite."


class BadRowError(UserError):
    template = "{path}, line {line}: {cause}"


class ColumnError(UserError):
    """The user can settle it by picking one of `headings`."""

    def __init__(self, headings: Sequence[str] = (), **details: object) -> None:
        super().__init__(names=", ".join(heading[:20] for heading in headings[:12]) or "-", **details)
        self.headings = list(headings)


class MissingColumnError(ColumnError):
    template = "{path} has no row with a “{column}” column. Its columns: {names}."


class AmbiguousColumnError(ColumnError):
    template = "{path} has several columns that could be “{column}”: {names}."


class EmptyTableError(UserError):
    template = "{path} has no rows of data."


class LongTableError(UserError):
    template = "{path} has more than {limit:,} rows. Split it."


class WrongFormatError(UserError):
    template = "{path} is damaged, or is not the {kind} file that its name says."


class OldOrLockedError(UserError):
    template = "{path} has a password or is in an old Office format. Save it as {kind} without a password."


class LockedFileError(UserError):
    template = "{path} is locked with a password. Open it elsewhere and paste its text."


class ScannedPdfError(UserError):
    template = "{path} has pictures of pages but no text. Run text recognition on it, or paste the text."


class LongPdfError(UserError):
    template = "{path} has {pages:,} pages. The limit is {limit}."


class LargeUnpackedError(UserError):
    template = "{path} unpacks to more than the limit of {limit} MB."


class FewPairsError(UserError):
    template = "{count} pairs are usable, and at least {least} are needed. A copy must share words with its posting."


class EmptyCopyError(UserError):
    template = "The copy is empty."


class UnrelatedCopyError(UserError):
    template = "The copy shares no word with its posting."


class NothingToResumeError(UserError):
    template = "There is no unfinished run named “{name}”."


class UnfinishedRunError(UserError):
    template = "“{name}” is an unfinished run. Resume it, discard it or choose another name."


class SameWriterError(UserError):
    template = "Choose two different writers."


class NoPostingsError(UserError):
    template = "The library has no postings yet."


class RunningError(UserError):
    template = "“{name}” is being trained already."


class NoMemoryError(UserError):
    template = "There is not enough memory to train, even on one pair at a time. Close other programs, then resume."


class TrainingStoppedError(UserError):
    template = "Training stopped unexpectedly ({cause}). The model in use is unharmed, and the run can be resumed."


class BundledModelError(UserError):
    template = "The bundled model cannot be renamed or deleted."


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


class LockedLibraryError(LibraryError):
    template = "Another program has locked the library {path}. Close it, then try again."


class DamagedLibraryError(LibraryError):
    template = "The library {path} is damaged ({cause}). Open the window anew to go back to a backup."


class RecoveredError(UserError):
    template = "The library was damaged, so the backup of {time} is open. The damaged file is kept as {path}."


class StartedAnewError(UserError):
    template = "The library was damaged and had no backup, so a new one is open. The damaged file is kept as {path}."


class NotLibraryError(UserError):
    template = "{path} is damaged, or is not a Tsukami library."


class AlreadyOpenError(UserError):
    template = "Tsukami is already open. Use that window."


class NewerLibraryError(UserError):
    template = "The library {path} was saved by a newer Tsukami. Update Tsukami to open it."


class EngineStoppedError(UserError):
    template = "The engine stopped unexpectedly ({cause}). Your work is saved; please try again."


class LargeFileError(UserError):
    template = "{path} is larger than the limit of {limit} MB."
