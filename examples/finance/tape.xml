<?xml version="1.0" encoding="UTF-8"?>
<SOURCE>
  <NAME>tape</NAME>
  <URL>http://127.0.0.1:8711/tape</URL>
  <ONTOLOGYFILE>finance.json</ONTOLOGYFILE>
  <ITEMS>
    <ITEM><NAMEITEM>Quote</NAMEITEM></ITEM>
    <ITEM><NAMEITEM>time</NAMEITEM><QUERY>//center/p[0]</QUERY></ITEM>
    <ITEM><NAMEITEM>symbol</NAMEITEM><QUERY>//table/tr[index() $gt$ 0]/td/a[@href $contains$ /symbol]</QUERY></ITEM>
    <ITEM><NAMEITEM>amount</NAMEITEM><QUERY>//table/tr/td/b</QUERY></ITEM>
    <ITEM><NAMEITEM>currency</NAMEITEM><QUERY>//table/tr/td/b</QUERY></ITEM>
    <ITEM><NAMEITEM>change</NAMEITEM><QUERY>//table/tr/td/font</QUERY></ITEM>
  </ITEMS>
</SOURCE>
