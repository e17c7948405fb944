<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
 <image source="tiles.png" width="256" height="256"/>
 <tile id="156" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="3" y="11" width="10" height="5"/>
  </objectgroup>
 </tile>
 <tile id="157" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="3" y="0" width="10" height="4"/>
  </objectgroup>
 </tile>
 <tile id="160" type="one_way"/>
 <tile id="161" type="one_way"/>
 <tile id="162" type="one_way"/>
 <tile id="163" type="one_way"/>
 <tile id="164" type="one_way"/>
 <tile id="165" type="one_way"/>
 <tile id="166" type="one_way"/>
 <tile id="167" type="one_way"/>
 <tile id="168" type="one_way"/>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="600"/>
   <frame tileid="170" duration="600"/>
  </animation>
 </tile>
 <tile id="171">
  <animation>
   <frame tileid="171" duration="450"/>
   <frame tileid="172" duration="450"/>
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="700"/>
   <frame tileid="174" duration="700"/>
  </animation>
 </tile>
 <tile id="249">
  <animation>
   <frame tileid="249" duration="120"/>
   <frame tileid="250" duration="120"/>
   <frame tileid="251" duration="120"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="meadow" type="mixed" tile="0">
   <wangcolor name="ground" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="0,0,1,1,1,1,1,0"/>
  </wangset>
  <wangset name="ruins" type="mixed" tile="48">
   <wangcolor name="ground" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="49" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="52" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="53" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="54" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="55" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="56" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="57" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="58" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="60" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="61" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="63" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="64" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="66" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="67" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="69" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="70" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="71" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="73" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="74" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="75" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="80" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="81" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="82" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="83" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="84" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="85" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="86" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="87" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="89" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="90" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="92" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="93" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="94" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="95" wangid="0,0,1,1,1,1,1,0"/>
  </wangset>
  <wangset name="peak" type="mixed" tile="96">
   <wangcolor name="ground" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="97" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="100" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="106" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="108" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="109" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="113" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="114" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="118" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="119" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="121" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="122" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="127" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="129" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="130" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="132" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="133" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="137" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="138" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="141" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="142" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="143" wangid="0,0,1,1,1,1,1,0"/>
  </wangset>
 </wangsets>
</tileset>
