<t:table-row><t:table-cell><x:p>name</x:p></t:table-cell><t:table-cell><x:p>class</x:p></t:table-cell><t:table-cell><x:p>agility</x:p></t:table-cell></t:table-row>
<t:table-row t:number-rows-repeated="2"><t:table-cell><x:p>Tom<x:s x:c="2"/>&amp;<x:line-break/>Jo</x:p></t:table-cell><t:table-cell><x:p>Rogue</x:p></t:table-cell>
<t:table-cell o:value-type="float" o:value="72"><x:p>72</x:p></t:table-cell><t:covered-table-cell t:number-columns-repeated="9"/></t:table-row>
