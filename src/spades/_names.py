# Until nothing imports them from here.
from spades._input import read_names as read_names
from spades._input import seat_names as seat_names
