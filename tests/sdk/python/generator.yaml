# openapi-python-client knows no CSV. This has it take a table as a File, which it still sends as text/csv.
content_type_overrides:
  text/csv: application/octet-stream
