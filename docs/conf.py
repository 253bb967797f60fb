import attrs
from sphinx.pycode import ModuleAnalyzer

import spades

project = "spades"
author = "The spades authors"
copyright = f"2026, {author}"
release = spades.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = f"spades {release}"
toc_object_entries_show_parents = "hide"

autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "signature"
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True

myst_enable_extensions = ["substitution"]
myst_heading_anchors = 2

DEFAULTS = spades.RuleSet().to_dict()


def field_table():
    meanings = ModuleAnalyzer.for_module(spades.RuleSet.__module__).find_attr_docs()
    rows = ["| Field | Default | Meaning |", "| --- | --- | --- |"]
    for field in attrs.fields(spades.RuleSet):
        meaning = " ".join(meanings["RuleSet", field.name])
        if isinstance(field.default, str):
            meaning += f" See {{class}}`~spades.{field.type.__name__}`."
        rows.append(f"| `{field.name}` | `{DEFAULTS[field.name]!r}` | {meaning} |")
    return "\n".join(rows)


def preset_table():
    rows = ["| Constant | Name | Differences from the defaults |", "| --- | --- | --- |"]
    for name, rules in spades.PRESETS.items():
        changes = [f"`{k}={v!r}`" for k, v in rules.to_dict().items() if v != DEFAULTS[k]]
        constant = name.upper().replace("-", "_")
        rows.append(f"| `{constant}` | `{name}` | {', '.join(changes) or 'None'} |")
    return "\n".join(rows)


myst_substitutions = {"field_table": field_table(), "preset_table": preset_table()}
