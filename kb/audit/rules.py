"""Every rule, in the order of docs/audit-rules.md."""

from kb.audit.api import docstrings, formulas, links, outline, params, signatures
from kb.audit.mapping import calls, categories, examples, headings, markup, reference, sections, tables
from kb.audit.rule import Rule, Severity

ERROR, WARNING, NOTE = Severity

RULES = (
    # APIs and pages
    Rule("missing-doc", ERROR, entry=docstrings.missing, listing=docstrings.missing_native),
    Rule("bad-signature", ERROR, entry=signatures.check),
    Rule("bad-formula", ERROR, entry=formulas.check),
    Rule("should-not-export", ERROR, entry=outline.exported, listing=outline.exported_row),
    Rule("param-mismatch", ERROR, entry=params.check),
    Rule("uncategorised", NOTE, entry=outline.uncategorised),
    Rule("dangling-name", ERROR, entry=outline.dangling_page, listing=outline.dangling_row),
    Rule("broken-link", ERROR, entry=links.check),
    # The substance of mappings
    Rule("table-param-not-in-signature", ERROR, mapping=tables.not_in_signature),
    Rule("signature-param-not-in-table", ERROR, mapping=tables.not_in_table),
    Rule("category-contradicted", ERROR, mapping=categories.contradicted),
    Rule("heading-vs-signature", ERROR, mapping=headings.against_signature),
    Rule("link-names-other-api", ERROR, mapping=headings.against_link),
    Rule("missing-example", ERROR, mapping=examples.missing),
    Rule("example-syntax", ERROR, document=calls.syntax),
    Rule("example-calls-other-api", ERROR, mapping=calls.other_api),
    Rule("example-kwarg-not-in-signature", ERROR, mapping=calls.unknown_keywords),
    Rule("example-heading-unknown-param", ERROR, mapping=examples.heading_unknown_param),
    Rule("signature-vs-reference", WARNING, mapping=reference.check),
    # Their form
    Rule("section-heading", WARNING, document=sections.heading),
    Rule("summary-position", WARNING, document=sections.summary_position),
    Rule("summary-param-not-code", WARNING, document=sections.summary_param_not_code),
    Rule("double-backticks", WARNING, document=markup.double_backticks),
    Rule("html-comment", WARNING, document=markup.html_comment),
    Rule("bad-fence", ERROR, document=markup.bad_fence),
    Rule("code-indented", WARNING, document=markup.code_indented),
    Rule("table-order", WARNING, document=tables.order),
    Rule("example-output-names", WARNING, mapping=examples.output_names),
    Rule("category-lookalike", WARNING, document=categories.lookalike),
)
