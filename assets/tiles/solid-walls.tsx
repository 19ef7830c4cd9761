<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="solid-walls" tilewidth="192" tileheight="192" columns="10" tilecount="80">
 <tileoffset x="-32" y="32" />
 <image source="solid-walls.png" width="1920" height="1536" />
 <tile id="0" type="wall" />
 <tile id="1" type="wall" />
 <tile id="2" type="wall" />
 <tile id="3" type="wall" />
 <tile id="4" type="wall" />
 <tile id="5" type="wall" />
 <tile id="6" type="wall" />
 <tile id="7" type="wall" />
 <tile id="8" type="wall" />
 <tile id="9" type="wall" />
 <tile id="10" type="wall" />
 <tile id="11" type="wall" />
 <tile id="12" type="wall" />
 <tile id="13" type="wall" />
 <tile id="14" type="wall" />
 <tile id="15" type="wall" />
 <tile id="16" type="wall" />
 <tile id="17" type="wall" />
 <tile id="18" type="wall" />
 <tile id="19" type="wall" />
 <tile id="20" type="wall" />
 <tile id="21" type="wall" />
 <tile id="22" type="wall" />
 <tile id="23" type="wall" />
 <tile id="24" type="wall" />
 <tile id="25" type="wall" />
 <tile id="26" type="wall" />
 <tile id="27" type="wall" />
 <tile id="28" type="wall" />
 <tile id="29" type="wall" />
 <tile id="30" type="wall" />
 <tile id="31" type="wall" />
 <tile id="32" type="wall" />
 <tile id="33" type="wall" />
 <tile id="34" type="wall" />
 <tile id="35" type="wall" />
 <tile id="36" type="wall" />
 <tile id="37" type="wall" />
 <tile id="38" type="wall" />
 <tile id="39" type="wall" />
 <tile id="40" type="wall" />
 <tile id="41" type="wall" />
 <tile id="42" type="wall" />
 <tile id="43" type="wall" />
 <tile id="44" type="wall" />
 <tile id="45" type="wall" />
 <tile id="46" type="wall" />
 <tile id="47" type="wall" />
 <tile id="48" type="wall" />
 <tile id="49" type="wall" />
 <tile id="50" type="wall" />
 <tile id="51" type="wall" />
 <tile id="52" type="wall" />
 <tile id="53" type="wall" />
 <tile id="54" type="wall" />
 <tile id="55" type="wall" />
 <tile id="56" type="wall" />
 <tile id="57" type="wall" />
 <tile id="58" type="wall" />
 <tile id="59" type="wall" />
 <tile id="60" type="wall" />
 <tile id="61" type="wall" />
 <tile id="62" type="wall" />
 <tile id="63" type="wall" />
 <tile id="64" type="wall" />
 <tile id="65" type="wall" />
 <tile id="66" type="wall" />
 <tile id="67" type="wall" />
 <tile id="68" type="wall" />
 <tile id="69" type="door">
  <properties>
   <property name="secret" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="70" type="door">
  <properties>
   <property name="secret" type="bool" value="true" />
  </properties>
 </tile>
 <wangsets>
  <wangset name="masonry" type="mixed" tile="-1">
   <wangcolor name="masonry" color="#d08030" tile="-1" probability="1" />
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0" />
   <wangtile tileid="1" wangid="0,0,0,0,0,0,1,0" />
   <wangtile tileid="2" wangid="0,0,0,0,1,0,0,0" />
   <wangtile tileid="3" wangid="0,0,0,0,1,0,1,0" />
   <wangtile tileid="4" wangid="0,0,0,0,1,1,1,0" />
   <wangtile tileid="5" wangid="0,0,1,0,0,0,0,0" />
   <wangtile tileid="6" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="7" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="8" wangid="0,0,1,0,0,0,1,0" />
   <wangtile tileid="9" wangid="0,0,1,0,1,0,0,0" />
   <wangtile tileid="10" wangid="0,0,1,0,1,0,1,0" />
   <wangtile tileid="11" wangid="0,0,1,0,1,1,1,0" />
   <wangtile tileid="12" wangid="0,0,1,1,1,0,0,0" />
   <wangtile tileid="13" wangid="0,0,1,1,1,0,1,0" />
   <wangtile tileid="14" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="15" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="16" wangid="0,0,1,1,1,1,1,0" />
   <wangtile tileid="17" wangid="1,0,0,0,0,0,0,0" />
   <wangtile tileid="18" wangid="1,0,0,0,0,0,1,0" />
   <wangtile tileid="19" wangid="1,0,0,0,0,0,1,1" />
   <wangtile tileid="20" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="21" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="22" wangid="1,0,0,0,1,0,0,0" />
   <wangtile tileid="23" wangid="1,0,0,0,1,0,1,0" />
   <wangtile tileid="24" wangid="1,0,0,0,1,0,1,1" />
   <wangtile tileid="25" wangid="1,0,0,0,1,1,1,0" />
   <wangtile tileid="26" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="28" wangid="1,0,0,0,1,1,1,1" />
   <wangtile tileid="29" wangid="1,0,1,0,0,0,0,0" />
   <wangtile tileid="30" wangid="1,0,1,0,0,0,1,0" />
   <wangtile tileid="31" wangid="1,0,1,0,0,0,1,1" />
   <wangtile tileid="32" wangid="1,0,1,0,1,0,0,0" />
   <wangtile tileid="33" wangid="1,0,1,0,1,0,1,0" />
   <wangtile tileid="34" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="35" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="36" wangid="1,0,1,0,1,0,1,1" />
   <wangtile tileid="37" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="38" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="39" wangid="1,0,1,0,1,1,1,0" />
   <wangtile tileid="40" wangid="1,0,1,0,1,1,1,1" />
   <wangtile tileid="41" wangid="1,0,1,1,1,0,0,0" />
   <wangtile tileid="42" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="43" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="44" wangid="1,0,1,1,1,0,1,0" />
   <wangtile tileid="45" wangid="1,0,1,1,1,0,1,1" />
   <wangtile tileid="46" wangid="1,0,1,1,1,1,1,0" />
   <wangtile tileid="47" wangid="1,0,1,1,1,1,1,1" />
   <wangtile tileid="48" wangid="1,1,1,0,0,0,0,0" />
   <wangtile tileid="49" wangid="1,1,1,0,0,0,1,0" />
   <wangtile tileid="50" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="51" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="52" wangid="1,1,1,0,0,0,1,1" />
   <wangtile tileid="53" wangid="1,1,1,0,1,0,0,0" />
   <wangtile tileid="54" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="55" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="56" wangid="1,1,1,0,1,0,1,0" />
   <wangtile tileid="57" wangid="1,1,1,0,1,0,1,1" />
   <wangtile tileid="58" wangid="1,1,1,0,1,1,1,0" />
   <wangtile tileid="59" wangid="1,1,1,0,1,1,1,1" />
   <wangtile tileid="60" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="61" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="62" wangid="1,1,1,1,1,0,0,0" />
   <wangtile tileid="63" wangid="1,1,1,1,1,0,1,0" />
   <wangtile tileid="64" wangid="1,1,1,1,1,0,1,1" />
   <wangtile tileid="65" wangid="1,1,1,1,1,1,1,0" />
   <wangtile tileid="66" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="67" wangid="1,1,1,1,1,1,1,1" />
   <wangtile tileid="68" wangid="1,1,1,1,1,1,1,1" />
  </wangset>
 </wangsets>
</tileset>
