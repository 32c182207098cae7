version: 1
description: Searches the web with Heron.
url: http://127.0.0.1:8712/heron?q={q}
parameters:
  q: { description: The words to search for. }
ontology: result.sox
key: url
grammar: heron.pgram
