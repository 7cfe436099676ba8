<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/hearthside/Hearthside">
    <file>style.css</file>
    <file>style-dark.css</file>
  </gresource>
  <gresource prefix="/org/hearthside/Hearthside/icons/scalable/apps">
    <file alias="org.hearthside.Hearthside.svg">icons/org.hearthside.Hearthside.svg</file>
  </gresource>
  <gresource prefix="/org/hearthside/Hearthside/icons/scalable/actions">
    <file alias="hearthside-roster-symbolic.svg">icons/roster-symbolic.svg</file>
    <file alias="hearthside-sort-symbolic.svg">icons/sort-symbolic.svg</file>
  </gresource>
</gresources>
