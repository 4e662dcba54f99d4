from tests import reference

ASK = """async (drafts) => {
  const { suggest } = await import("./page/server.js");
  const replies = [];
  for (const draft of drafts) replies.push(await suggest({ ...draft, threshold: 0, limit: 5 }));
  return replies;
}"""


def test_the_pages_client_gets_the_reference_tags(app):
    reference.assert_matches(app.page.evaluate(ASK, list(reference.DRAFTS)))
