<?xml version="1.0" encoding="UTF-8"?>
<tileset name="all" tilewidth="2" tileheight="2" tilecount="3" columns="3">
 <image source="tiles.png" width="6" height="2"/>
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="1" width="2" height="1"/>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="200"/>
  </animation>
 </tile>
 <tile id="2" type="coin">
  <properties>
   <property name="worth" type="int" value="1"/>
   <property name="shiny" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
