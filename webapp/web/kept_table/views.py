"""The table as it was last kept, to put it back."""

from flask import Blueprint, render_template

blueprint = Blueprint("kept_table", __name__)


@blueprint.get("/table")
def show() -> str:
    return render_template("kept_table/table.html")
