"""The release number, which the build reads from here."""

VERSION = "1.0.0"
WHEEL = f"learning_to_generalize-{VERSION}-py3-none-any.whl"
