"""Python in the page: running a script, and a stand-in for Matplotlib."""

from ddcore.app.text import Catalogue

text = Catalogue("console")
