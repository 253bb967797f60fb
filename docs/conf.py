import re

import spades

project = "spades"
author = "The spades authors"
copyright = f"2027, {author}"
release = spades.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"spades {release}"
toc_object_entries_show_parents = "hide"

autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
napoleon_use_ivar = True
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True

myst_heading_anchors = 3


def skip_rule_fields(app, what, name, member, skip, options):
    """The page of house rules lists them."""
    owner = app.env.current_document.autodoc_class
    return True if owner == "RuleSet" and name in spades.ZIPI_CLASSIC.to_dict() else None


def hide_private_paths(app, what, name, member, options, lines):
    """Name each field's type as users import it, and not by the private module that defines it."""
    lines[:] = [re.sub(r"spades\._[\w.]+\.", "", line) for line in lines]


def setup(app):
    app.connect("autodoc-process-docstring", hide_private_paths, priority=900)
    app.connect("autodoc-skip-member", skip_rule_fields)
