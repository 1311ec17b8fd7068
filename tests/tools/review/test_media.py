"""The picture and the page."""

import io
import json
import re
import subprocess
import sys
from html.parser import HTMLParser

from PIL import Image
from pydantic import TypeAdapter

from tools.pictures import png
from tools.review import page
from tools.review.results import Review

MARKUP = '<script>alert(1)</script> & <img src="x">'


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(dict(attrs))

    def handle_data(self, data):
        self.texts.append(data)


async def test_what_the_font_lacks_is_said_beside_the_picture(busy, finish):
    await finish(busy, "報告書を書く", "🎉 plan Zoë's party", "W" * 300)
    await busy.says("new client Ромашка")
    await busy.says("2h on Ромашка")
    reply = await busy.says("weekly review")
    [picture] = reply.pictures
    drawn = json.dumps(picture.data, ensure_ascii=False).replace("…", "")
    assert drawn.isascii() and "plan Zoe's party" in drawn and '"[1]"' in drawn
    assert "報告書を書く" in picture.beside and "[1] is “Ромашка”" in picture.beside
    assert "Mondays drag" in picture.beside and not re.search("[█░▒▓]", picture.beside)
    assert picture.replaces in reply.text and "Acme: 4h" in picture.alt
    width, height = Image.open(io.BytesIO(png(picture))).size
    assert width == 1080 and height < 2 * width


def test_the_daemon_loads_no_painter():
    code = "import sys, tools.registry as r; r.load_features(); sys.exit('PIL' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


async def test_the_page_has_every_figure_as_text_and_nothing_that_runs_or_loads(busy, finish):
    await finish(busy, MARKUP, *(f"errand {n}" for n in range(12)))
    await busy.calls("hours.add", client="Acme", length="1h")
    source = page.write(TypeAdapter(Review).validate_python(await busy.calls("review")))
    read = Page(source)
    assert {MARKUP, "errand 11", "Acme", "5h", "took 2h", "2 times", "9 am"} <= set(read.texts)
    assert "pattern patterns confirm 1" in read.texts
    assert not read.tags & {"script", "img", "link"} and not read.attributes & {"src", "href"}
    assert not re.search(r"(?i)url\(|@import|https?:|vyvanse", source)
