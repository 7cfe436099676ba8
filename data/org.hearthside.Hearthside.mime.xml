<?xml version="1.0" encoding="UTF-8"?>
<!-- Our files end in .json, so they are told from other JSON by the format that they name first. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- Installed for one user, these types come before the system's. Without this, all JSON would be ours. -->
  <mime-type type="application/json">
    <glob pattern="*.json"/>
  </mime-type>
  <mime-type type="application/x-hearthside-export+json">
    <comment>Hearthside characters</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.hearthside.Hearthside"/>
    <glob pattern="*.json"/>
    <magic priority="80">
      <match type="string" value="&quot;hearthside-export&quot;" offset="0:128"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-hearthside-roster+json">
    <comment>Hearthside roster</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.hearthside.Hearthside"/>
    <glob pattern="*.json"/>
    <magic priority="80">
      <match type="string" value="&quot;hearthside-roster&quot;" offset="0:128"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-hearthside-pack+json">
    <comment>Hearthside pack</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.hearthside.Hearthside"/>
    <glob pattern="*.json"/>
    <magic priority="80">
      <match type="string" value="&quot;hearthside-pack&quot;" offset="0:128"/>
    </magic>
  </mime-type>
</mime-info>
