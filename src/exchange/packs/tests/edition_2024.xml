<compendium version="5">
  <spell>
    <name>Hail Song [5.5e]</name><level>1</level><school>EV</school><time>Action</time>
    <classes>Bard [5.5e], Guide [2024]</classes><text>It hails.</text>
  </spell>
  <spell>
    <name>Invocation: Cold Stare [5.5e]</name><level>0</level>
    <classes>Eldritch Invocations [5.5e]</classes><text>You do not blink.</text>
  </spell>
  <feat><name>Origin: Hill-Born [5.5e]</name><text>Slopes are flat to you.</text></feat>
  <feat><name>Old Boots</name><text>They still fit.</text></feat>
  <class>
    <name>Guide [5.5e]</name>
    <autolevel level="1">
      <feature optional="YES"><name>Becoming A Guide As A Level 1 Character</name><text>Take a rope.</text></feature>
      <feature><name>Level 1: Knots</name><text>Pick one.</text></feature>
      <feature optional="YES"><name>Level 1: Knots: Bowline</name><text>It holds.</text></feature>
    </autolevel>
    <autolevel level="3">
      <feature optional="YES"><name>Guide Subclass: High Road</name><text>You go over.</text></feature>
      <feature optional="YES"><name>Level 3: Thin Air (High Road)</name><text>You breathe.</text></feature>
      <feature optional="YES"><name>High Road Trail Sign: Cairn</name><text>You stack stones.</text></feature>
      <feature optional="YES"><name>Level 3: Call: Halt (High Road)</name><text>All stop.</text></feature>
    </autolevel>
    <autolevel level="6">
      <feature optional="YES"><name>Level 6: Call: Onward (High Road)</name><text>All go.</text></feature>
      <feature optional="YES"><name>Guide Subclass: Low Road</name><text>You go round.</text></feature>
    </autolevel>
  </class>
  <monster>
    <name>Scree Imp [5.5e]</name><ac>12</ac><hp>7 (2d6)</hp>
    <trait><name>Proficiency Bonus</name><text>+2</text></trait>
    <trait><name>Gear</name><text>Sling, Shield</text></trait>
    <trait><name>Spellcasting</name><text>At will: {@spell light, mending
1/day: {@spell sleep|phb}</text></trait>
    <action><name>Slide (Recharge 5-6) (Bonus Action)</name><text>It slides.</text></action>
    <action><name>Rattle (Recharge 46)</name><text>It rattles.</text></action>
    <action><name>Shriek {@recharge 5}</name><text>It shrieks.</text></action>
    <spells>Hail Song [5.5e]</spells>
  </monster>
</compendium>
