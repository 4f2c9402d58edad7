"""What a PDF carries to show where its figures came from, and the checks of it."""

RESULTS, SETTINGS, PAGES = "results.json", "settings.toml", "pages.json"  # the attachments
WITHHELD = "withheld"  # in the attached results: the lists that lack slices, since the pages do not show them
FIRST_RELEASE = "0.1.0"
