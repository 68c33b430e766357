"""Stated limits. Input beyond one is refused with a message that quotes it."""

MAX_FILE_BYTES = 100 * 1024 * 1024
MAX_UNPACKED_BYTES = 1024 * 1024 * 1024
MAX_PAGES = 2_000
MAX_DOCUMENT_WORDS = 1_000_000
MAX_CELLS = 1_000_000  # of a workbook
MAX_MAIL_DEPTH = 10  # of messages attached to messages
MAX_ATTACHMENTS = 50  # of one file, that become documents
MAX_RECORDING_HOURS = 3
MAX_SOUND_TRACKS = 32
MAX_PICTURES_SECONDS = 120  # for the pictures inside one document. The rest are left unread, with a note
MAX_PICTURE_PIXELS = 150_000_000
MAX_READ_SECONDS = 60 * 60  # recognising the text of a long scan is slow
MAX_READ_MEMORY_BYTES = 4 * 1024 * 1024 * 1024

MAX_LINK_CHARACTERS = 2_000
MAX_LINK_SECONDS = 120
MAX_LINK_REDIRECTS = 5

MIN_SUMMARY_WORDS = 3
MAX_SUMMARY_WORDS = 2_000
DEFAULT_SUMMARY_WORDS = 100
MAX_FOCUS_CHARACTERS = 500  # and of a question
MAX_ANSWER_WORDS = 120
MAX_HEADINGS = 10  # of a style
MAX_HEADING_CHARACTERS = 300  # with what it looks for
MAX_IDS = 1_000  # in one API request
MAX_DIGEST_DOCUMENTS = 500  # and in a collection
MAX_DIGEST_WORDS = 1_000_000  # of all its documents together

MAX_VERSION_WORDS = 5_000
MAX_VERSION_CHARACTERS = 500_000  # as sent, references included

# Of each of two versions. They are compared while a web thread waits.
MAX_COMPARED_WORDS = 250_000
MAX_COMPARED_CHARACTERS = 2_500_000
