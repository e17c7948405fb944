<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="things" tilewidth="24" tileheight="24" tilecount="56" columns="4" objectalignment="bottom">
 <image source="things.png" width="96" height="336"/>
 <tile id="0" type="coin"/>
 <tile id="4" type="beetle"/>
 <tile id="8" type="hedgehog"/>
 <tile id="12" type="bee"/>
 <tile id="16" type="bat"/>
 <tile id="20" type="mushroom"/>
 <tile id="24" type="lantern"/>
 <tile id="28" type="sign"/>
 <tile id="32" type="star"/>
 <tile id="37" type="flail"/>
 <tile id="40" type="slab"/>
 <tile id="44" type="raft"/>
 <tile id="48" type="lift"/>
</tileset>
