"""Characters: entering them, their sheets, editing, and handing them on."""
