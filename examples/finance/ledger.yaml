# yaml-language-server: $schema=../../schemas/source.schema.json
version: 1
url: http://127.0.0.1:8711/ledger
ontology: finance.json
locale: en-GB
timeZone: Europe/London
missing: n/a
records: { xpath: //article }
attributes:
  symbol: { xpath: "@data-ticker", transform: [{ before: . }, upper] }
  name: { xpath: h2 }
  price.amount: { xpath: "dl/dt[. = 'Last']/following-sibling::dd[1]" }
  price.currency: { xpath: "dl/dt[. = 'Last']/following-sibling::dd[1]" }
  change: { xpath: "dl/dt[. = 'Move']/following-sibling::dd[1]" }
  time: { xpath: footer }
