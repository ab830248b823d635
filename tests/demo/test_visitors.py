"""Many visitors at once. They send what the page sends, since twenty browsers would take too long."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from tests import samples, tiny


def press(app, visitor, event, values):
    """The HTML of a tab's result. `values` are by the controls' labels, and the others keep their defaults."""
    function = next(each for each in app.fns.values() if each.api_name == event)
    data = [values.get(control.label, control.value) for control in function.inputs]
    body = json.dumps({"fn_index": function._id, "session_hash": visitor, "data": data}).encode()
    urlopen(Request(f"{app.local_url}gradio_api/queue/join", body, {"Content-Type": "application/json"})).close()
    with urlopen(f"{app.local_url}gradio_api/queue/data?session_hash={visitor}", timeout=300) as stream:
        messages = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
        done = next(message for message in messages if message["msg"] == "process_completed")
    assert done["success"], done
    return re.sub(r"result-\w+", "", done["output"]["data"][0])


def upload(app, name, content):
    body = f'--end\r\nContent-Disposition: form-data; name="files"; filename="{name}"\r\n\r\n{content}\r\n--end--\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=end"}
    with urlopen(Request(f"{app.local_url}gradio_api/upload", body.encode(), headers)) as answer:
        return {"path": json.load(answer)[0], "meta": {"_type": "gradio.FileData"}}


def requests_of(app, number):
    """One for each tab, with texts of the visitor's own."""
    own = f"the {tiny.ENGLISH[1 + number % 11]} sees {number} red house"
    lines = f"{own}\nthe small bird likes water\n{own}\nbig tree"
    pairs = upload(app, "own.csv", f"text,text_pair\n{own},the dog likes water")
    return [
        ("verdict", {"First text": own, "Second text": "the cat likes water", "Model": "strict"}),
        ("map", {"Sentences, one a line": lines, "Encoder": ["gru", "siamese", "sentence"][number % 3]}),
        ("changes", {"Original": f"{own}. big tree.", "Rewrite": "big tree. the dog likes water."}),
        ("groups", {"Items, one a line": lines, "Download as": "csv"}),
        ("matches", {"Question": own, "Entries, one a line": lines}),
        ("report", {"Document": f"{own}. {samples.BEES}", "Source": samples.BEES}),
        ("rows", {"Pairs": pairs, "First text": 0, "Second text": 1, "Download as": "csv"}),
    ]


def test_twenty_visitors_across_all_tabs_each_get_their_own_answers(app, monkeypatch):
    # A visit to the page would have given the Table tab's pickers their choices.
    for control in app.blocks.values():
        if control.get_block_name() == "dropdown":
            monkeypatch.setattr(control, "choices", [("text", 0), ("text_pair", 1)])

    def visit(number):
        requests = requests_of(app, number)
        turned = requests[number % 7 :] + requests[: number % 7]
        return {event: press(app, f"visitor-{number}", event, values) for event, values in turned}

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(visit, range(20)))
    for number, pages in enumerate(answers):
        assert len(pages) == 7
        for event, page in pages.items():
            assert "pd-error" not in page, page
            assert set(re.findall(r"(\d+) red", re.sub("<(?!iframe)[^>]*>", "", page))) == {str(number)}, event
    assert answers[:3] == [visit(number) for number in range(3)]
