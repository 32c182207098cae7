version: 1
url: list-1.html
ontology: lot.yaml
grammar: lots.pgram
paging:
  max: 5
attributes:
  crop: crop
  url:
    field: url
  notes:
    constant:
      - bulk
      - loose
