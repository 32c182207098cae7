version: 1
description: Searches the web with Sextant.
url: http://127.0.0.1:8712/sextant/{q}
parameters:
  q: { description: The words to search for. }
ontology: result.sox
key: url
empty: Try other words
records: { xpath: "//table/tr[td]" }
attributes:
  title: { xpath: "td[2]" }
  url: { xpath: "td[2]/a/@href" }
