"""The same few questions, as each kind of export spells them."""

import csv
import html
import io
import json
from datetime import UTC, datetime
from xml.sax.saxutils import quoteattr

from tagwise.corpus.question import Question

QUESTIONS = [
    Question(
        'Why is "a < b" false?',
        "<p>In C++,\nit is <code>a &lt; b</code>.</p>",
        ("c++", "operators"),
        "html",
        1,
        "2019-11-26",
    ),
    Question(
        "Größe; of a frame, in 日本語", "<p>No rows 🐼</p>", ("python", "pandas", "null"), "html", 2, "2021-03-14"
    ),
    Question("Boxing", "<pre><code>object o = 1;</code></pre>", ("c#",), "html", 1234, "2024-12-31"),
]

TAGS_XML = (
    '<?xml version="1.0"?><tags><row Id="1" TagName="c#" Count="70" /><row Id="2" TagName="null" Count="3" /></tags>'
)


def record(question):
    return {name: getattr(question, name) for name in ("id", "title", "body", "body_format", "tags", "created")}


def angled(tags):
    return "".join(f"<{tag}>" for tag in tags)


def barred(tags):
    return f"|{'|'.join(tags)}|"


def posts_xml(questions=QUESTIONS, spell=angled, encoding="utf-8"):
    rows = [
        f'<row Id="{q.id}" PostTypeId="1" CreationDate="{q.created}T08:00:00.120" Body={quoteattr(q.body)} '
        f"Title={quoteattr(q.title)} Tags={quoteattr(spell(q.tags))} />"
        for q in questions
    ]
    rows.insert(1, '<row Id="9" PostTypeId="2" ParentId="1" Body="An answer" />')
    return "\r\n".join([f'\ufeff<?xml version="1.0" encoding="{encoding}"?>', "<posts>", *rows, "</posts>"])


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def data_explorer_csv(**dialect):
    rows = [[q.id, f"{q.created} 08:00:00", q.body, q.title, angled(q.tags)] for q in QUESTIONS]
    return table([["Id", "CreationDate", "Body", "Title", "Tags"], *rows], **dialect)


def bigquery_rows():
    return [
        {
            "id": q.id,
            "title": q.title,
            "body": q.body,
            "creation_date": f"{q.created} 08:00:00 UTC",
            "tags": "|".join(q.tags),
        }
        for q in QUESTIONS
    ]


def api_page(questions=QUESTIONS):
    items = [
        {
            "question_id": q.id,
            "title": html.escape(q.title),
            "body": q.body,
            "tags": q.tags,
            "creation_date": int(datetime.fromisoformat(q.created).replace(tzinfo=UTC).timestamp()),
        }
        for q in questions
    ]
    return {"items": items, "has_more": False}


def json_lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path
