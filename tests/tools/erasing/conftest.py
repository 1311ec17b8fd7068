import pytest


@pytest.fixture
def left_of():
    """Those of the words that are in the bytes of any file of the home, the WAL included."""

    def search(person, *words):
        files = [path for path in person.home.data_folder.rglob("*") if path.is_file()]
        assert "pattern.db-wal" in [path.name for path in files]
        held = b"".join(path.read_bytes() for path in files).lower()
        return [word for word in words if word.encode().lower() in held]

    return search


@pytest.fixture
def erase():
    async def ask_and_agree(person, request):
        preview = await person.says(request)
        assert preview.choices == ["Erase it", "Keep it"], preview.text
        reply = await person.says("yes")
        assert reply.text.startswith("Erased"), reply.text
        return preview.text, reply.text

    return ask_and_agree
