"""Does the work that requests put aside, in the second Python (site/workers/side.js)."""

import pickle
import traceback
from typing import Any


class Trouble(BaseException):
    """A fault of the browser's, which the site's own page explains. The argument is a key of words.json."""


def run(work: Any) -> dict[str, object]:
    try:
        answer = pickle.loads(work.to_bytes())()
    except Trouble as trouble:
        return {"trouble": trouble.args[0]}
    except MemoryError:
        return {"trouble": "failed"}
    except Exception as error:
        error.add_note(traceback.format_exc())
        answer = error
    return {"result": pickle.dumps(answer)}
