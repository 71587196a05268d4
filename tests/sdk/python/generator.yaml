# openapi-python-client sends no plain text. This has it send a table as a JSON string, which the server also takes.
content_type_overrides:
  text/plain: application/json
