<?xml version="1.0" encoding="UTF-8"?>
<SOURCE>
  <NAME>columns</NAME>
  <URL>list-1.html</URL>
  <ONTOLOGYFILE>lot.sox</ONTOLOGYFILE>
  <ITEMS>
    <ITEM><INDEX>0</INDEX><NAMEITEM>Lot</NAMEITEM></ITEM>
    <ITEM><INDEX>2</INDEX><NAMEITEM>price</NAMEITEM><TYPE>string</TYPE><QUERY>//article/b[0]</QUERY></ITEM>
    <ITEM><INDEX>1</INDEX><NAMEITEM>crop</NAMEITEM><QUERY>//h2/a[@href $contains$ /lot]</QUERY></ITEM>
  </ITEMS>
</SOURCE>
