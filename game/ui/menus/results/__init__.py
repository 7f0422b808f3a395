"""The screens that look back on battles: the report and the service record."""
