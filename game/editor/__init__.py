"""The map editor's model: the document, its edits, its files and test battles. It knows no pygame."""
