version: 1
description: Searches the web with Lantern.
url: http://127.0.0.1:8712/lantern?words={q}&from={offset}
parameters:
  q: { description: The words to search for. }
ontology: result.sox
key: url
empty: No matches
paging: { parameter: offset, start: 0, step: 2, max: 3 }
attributes:
  title: { xql: //dt/a }
  # Its links lead through a redirect.
  url: { xql: //dt/a/@href, transform: [{ after: to= }, decoded] }
  summary: { xql: //dd }
