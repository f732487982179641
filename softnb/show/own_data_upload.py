"""The button that copies a user's file into the work folder.

ipywidgets' own sends a file as one message. Jupyter drops a message of over 10 MB in silence, and
that button then never works again. This one sends pieces, through a hidden text box.
"""

import base64
import html
import json
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from softnb.data import uploads
from softnb.data.sources import MAX_BYTES, check_size
from softnb.files import write_atomically

__all__ = ["upload_button"]

PIECE = 1_000_000  # bytes
_SEND = """(async (input) => {
  const box = input.closest(".softnb-upload"), [file] = input.files, say = input.nextSibling;
  const outbox = box.querySelector("textarea"), receipt = box.querySelector(".softnb-receipt");
  const encoded = (blob) => new Promise((done) => {
    const reader = new FileReader();
    reader.onloadend = () => done(reader.error ? null : reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(blob);
  });
  const again = "run this cell again, and then choose the file again.";
  input.disabled = true;
  for (let start = 0; file && (start == 0 || start < file.size); start += PIECE) {
    const id = String(Math.random()), piece = await encoded(file.slice(start, start + PIECE));
    outbox.value = JSON.stringify({id, name: file.name, size: file.size, start, piece});
    outbox.dispatchEvent(new Event("change", {bubbles: true}));
    for (let waited = 0; !receipt.textContent.includes(id); waited += 20) {
      if (waited == 5000) say.textContent = " Not copied yet. If the kernel is idle, " + again;
      await new Promise((done) => setTimeout(done, 20));
    }
    say.textContent = "";
    if (receipt.textContent.includes("stop")) break;
  }
  input.disabled = false;
  input.value = "";
})(this)""".replace("PIECE", str(PIECE))
# After a restart the button is still on the screen, and no kernel would hear of a file.
_WHEN_DEAD = """<style>
.softnb-upload.jupyter-widgets-disconnected :is(input, button) {display: none}
.softnb-upload:not(.jupyter-widgets-disconnected) em {display: none}
</style><em>To choose a file, run this cell again.</em>"""


class UploadButton(widgets.VBox):
    """Takes a file of any size that `load_table` reads, and says which file is in use."""

    def __init__(self) -> None:
        self._received = bytearray()
        look = 'aria-label="Upload a table" style="color: transparent; width: 9em"'
        field = f'<input type="file" {look} onchange="{html.escape(_SEND)}"><i></i>'
        chooser = widgets.HTML(field + _WHEN_DEAD)
        self.example = widgets.Button(description="Use the example")
        self.status, self.receipt = widgets.HTML(), widgets.HTML(layout={"display": "none"})
        self.inbox = widgets.Textarea(layout={"display": "none"})
        super().__init__(
            [widgets.HBox([chooser, self.example]), self.status, self.inbox, self.receipt]
        )
        self.add_class("softnb-upload")
        self.receipt.add_class("softnb-receipt")
        self.inbox.observe(self._receive, "value")
        self.example.on_click(self._use_example)
        self._show_choice()

    @property
    def value(self) -> Path | None:
        """The chosen file, or None."""
        return uploads.chosen_file()

    def __repr__(self) -> str:
        return "Upload button"

    def _receive(self, change: Any) -> None:
        message = json.loads(change.new)
        name, reply = message["name"], message["id"]
        try:
            self._store(name, message["size"], message["start"], message["piece"])
        except (ValueError, OSError) as error:
            uploads.choose(name, str(error))
            reply += " stop"
            self._show_choice()
        self.receipt.value = reply

    def _store(self, name: str, size: int, start: int, piece: str | None) -> None:
        check_size(name, size, MAX_BYTES)
        unfinished = f"{name} has not arrived in full."
        if start == 0:
            self._received.clear()
        if piece is None or start != len(self._received):
            raise ValueError(unfinished)
        path = uploads.choose(name, unfinished)
        self._received += base64.b64decode(piece)
        self.status.value = f"Copying {html.escape(name)}: {len(self._received) / max(size, 1):.0%}"
        if len(self._received) == size:
            write_atomically(path, bytes(self._received))
            uploads.choose(name)
            self._received.clear()
            self._show_choice()

    def _use_example(self, _: Any) -> None:
        uploads.forget()
        self._show_choice()

    def _show_choice(self) -> None:
        try:
            path = self.value
            words = f"In use: {path.as_posix() if path else 'the example'}"
        except ValueError as error:
            words = str(error)
        self.status.value = html.escape(words)


def upload_button() -> UploadButton:
    """A button that copies a file into `uploads`, where `chosen_file` finds it from then on."""
    return UploadButton()
