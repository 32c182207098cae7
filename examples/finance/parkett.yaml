# yaml-language-server: $schema=../../schemas/source.schema.json
version: 1
url: http://127.0.0.1:8711/parkett
ontology: finance.json
locale: de-DE
timeZone: Europe/Berlin
grammar: parkett.pgram
paging: { max: 5 }
attributes:
  symbol: kuerzel
  name: firma
  price.amount: kurs
  price.currency: { constant: EUR }
  change: differenz
  time: stand
