<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.hearthside.Hearthside</id>
  <name>Hearthside</name>
  <summary>Keep characters, and play them</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND CC-BY-4.0 AND CC-BY-SA-4.0</project_license>
  <developer id="org.hearthside">
    <name>The Hearthside contributors</name>
  </developer>
  <description>
    <p>
      Hearthside keeps a roster of characters for each tabletop campaign. It works offline and by
      keyboard, saves every change as you make it, and keeps backups that you can go back to.
    </p>
    <p>
      Build a fifth edition character step by step, and see what each option would do before you
      take it. Or start from a ready-made one, and have the rest chosen for you.
    </p>
    <p>
      Play fifth edition, Cairn or your own rules from a sheet that explains every number, with dice
      and their exact odds. Cast spells, use features and take rests, and the sheet counts the slots,
      effects and conditions. Bring characters in from other tools and spreadsheets, and print their
      sheets and spell cards.
    </p>
    <p>
      Run a fight on those same sheets, with monsters from the compendium and a forecast of how it is
      likely to go.
    </p>
    <p>
      Your characters can play two games: an adventure about upgrading weapons, with six depths of
      dungeon that can always be won, and the board game PayDay, for up to six people or rivals, with
      auctions, hints and a review of your choices. Both keep records and achievements.
    </p>
  </description>
  <launchable type="desktop-id">org.hearthside.Hearthside.desktop</launchable>
  <provides>
    <binary>hearthside</binary>
    <mediatype>application/x-hearthside-export+json</mediatype>
    <mediatype>application/x-hearthside-roster+json</mediatype>
    <mediatype>application/x-hearthside-pack+json</mediatype>
  </provides>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <branding>
    <color type="primary" scheme_preference="light">#f6d9c3</color>
    <color type="primary" scheme_preference="dark">#7a3410</color>
  </branding>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
