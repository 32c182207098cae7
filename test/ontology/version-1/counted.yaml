version: 1
url: list-{number}.html
ontology: lot.sox
empty: No lots
paging:
  max: 5
  parameter: number
  start: 1
  step: 1
attributes:
  crop:
    xpath: //h2
  price:
    xpath: //b
