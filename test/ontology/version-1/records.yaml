version: 1
name: grain
description: The day's lots
file: list-{day}.html
baseUrl: https://market.example/
parameters:
  day:
    description: Which day
    default: 1
    enum:
      - 1
      - 2
      - 3
  hall:
    default: North
ontology: lot.yaml
metaModel: rules.json
entity: Lot
key:
  - crop
locale: de-DE
timeZone: Europe/Berlin
missing: n/a
empty:
  - No lots
records:
  xpath: //article
attributes:
  crop:
    xql: h2/a
    transform:
      - upper
  url:
    xpath: h2/a/@href
  price.amount:
    xpath: b
  currency:
    constant: EUR
  change:
    xpath: i
    transform:
      - replace:
          ▼: "-"
    default: 0
    locale: de-AT
  grade:
    xpath: p
    transform:
      - from: Grade
      - through: ": {word}"
      - after: ": "
      - find: "{word}"
      - lower
  notes:
    xpath: p
    transform:
      - after: ;
      - split: ;
  inStock:
    xpath: u
    transform:
      - map:
          ja: true
          Ask: null
  time:
    xpath: //h1
    transform:
      - after: "of "
  market:
    parameter: hall
  buyer:
    xpath: q
    transform:
      - after: =
      - decoded
      - before: é
