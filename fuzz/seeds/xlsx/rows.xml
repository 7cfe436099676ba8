<row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c><c r="B1" t="str"><v>class</v></c><c t="str"><v>agility</v></c><c t="str"><v>notes</v></c></row>
<row r="3"><c r="A3" t="inlineStr"><is><r><t>Tom &amp; Jo</t></r></is></c><c r="B3" t="str"><f>A1</f><v>Rogue</v></c><c r="C3" s="1" t="n"><v>72</v></c><c r="D3" t="b"><v>1</v></c></row>
<row><c t="d"><v>2020-01-02</v></c><c t="e"><v>#REF!</v></c><c><f t="shared" ref="C4:C9" si="0">C3+1</f></c></row>
