"""Every limit, in one place. Each lies well above what real games need."""

# --- Declarations

MAX_PLAYERS = 16
# Distinct cards; the copies of one card count once.
MAX_CARDS = 10_000
MAX_CARD_COPIES = 20_000
MAX_SPACES = 10_000
MAX_LINKS = 100_000
# Of one sort, and of all sorts.
MAX_PIECES = 10_000
MAX_ALL_PIECES = 200_000
# In one `combine`. Fourteen types of two values each already make too many things.
MAX_COMBINED_TYPES = 32
# Each field counts once for every card, space, player or piece of the sort that has it.
MAX_FIELD_VALUES = 3_000_000
# Of a field with `for_each`.
MAX_KEYS = 1_000
# In the names, labels and notes of all cards, spaces and pieces.
MAX_DECLARED_CHARACTERS = 50_000_000
# Numbers kept in a state, with room for every card in every zone.
MAX_STATE_SIZE = 2_000_000
MAX_ACTIONS = 1_000_000
MAX_TURN_LIMIT = 100_000
DEFAULT_TURN_LIMIT = 2_000

# --- Code

# The passes over code recurse, and must stay inside Python's default recursion limit.
MAX_EXPRESSION_DEPTH = 40
# Each `elif` counts as a level.
MAX_BLOCK_DEPTH = 60
# CPython refuses more than 20 nested loops, and lowering adds some of its own.
MAX_LOOP_DEPTH = 12
# Rules that call rules, without recursion.
MAX_CALL_CHAIN = 60
# All the code of a game, and the instructions that it compiles to.
MAX_CODE_CHARACTERS = 120_000
MAX_PROGRAM_SIZE = 30_000

# --- Play

# CPython compares numbers quickest below 2**30.
MAX_NUMBER = 1_000_000_000
# Work between two decisions, in instructions.
MAX_STEPS = 3_000_000
# Additions to the log between two decisions. Code that does any work for each of its events runs
# out of steps first, so only a loop that does little but fill the log can meet this.
MAX_EVENTS = 450_000
MAX_DECISIONS_IN_A_TURN = 10_000
MAX_RECURSION = 100
# A rule may go one deeper for each space, so that it can flood a board of 19 by 19.
MAX_RECURSION_ON_A_BOARD = 400
# Things in a list that a rule keeps in a name.
MAX_LIST = 20_000
# Values set, and cards in the zones that are changed, by the trial moves under way.
MAX_TRIAL_CHANGES = 2_000
# Where the rules fix no range, the numbers within this of 0 have ids. The rest are spelt in steps.
MAX_CHOSEN_NUMBER = 1_000
MAX_STEPS_IN_A_MOVE = 250
# The whole moves that a strategy looks at, to rate one step.
MAX_MOVES_RATED = 2_000
# The results of one die or one `random`.
MAX_OUTCOMES = 10_000
# Characters in the name that a host gives a player.
MAX_NAME = 100

# --- Files

MAX_FILE_BYTES = 4_000_000
# All the files of one game. A table that two decks name counts twice.
MAX_GAME_BYTES = 12_000_000
MAX_NESTING = 30
# Keys and values in all the files of one game. An alias counts in full, and a CSV cell as two.
MAX_VALUES = 125_000
# The characters in those values.
MAX_CHARACTERS = 4_000_000
MAX_COLUMNS = 500
# A workbook's file, and also what it unpacks to without its pictures.
MAX_WORKBOOK_BYTES = 30_000_000
# From the first cell of a workbook's sheet to the furthest that has something in it.
MAX_SHEET_CELLS = 2_000_000
# Files in one chain of `extends`, the game itself included.
MAX_EXTENDS_DEPTH = 20
MAX_HOUSE_RULES = 30
# Reading stops once this many mistakes are known.
MAX_FILE_ERRORS = 100
