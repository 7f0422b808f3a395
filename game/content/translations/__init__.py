"""Translations: reading the gettext catalogues, and listing the sentences for them."""
