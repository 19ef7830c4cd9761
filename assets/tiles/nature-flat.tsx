<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="nature-flat" tilewidth="192" tileheight="192" columns="10" tilecount="70">
 <tileoffset x="-22" y="32" />
 <image source="nature.png" width="1920" height="1344" />
 <tile id="0" type="wall" />
 <tile id="1" type="wall" />
 <tile id="2" type="wall" />
 <tile id="3" type="wall" />
 <tile id="4" type="wall" />
 <tile id="5" type="wall" />
 <tile id="6" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="7" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="8" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="9" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="10" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="11" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="12" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="13" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="14" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="15" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="16" type="wall" />
 <tile id="17" type="wall" />
 <tile id="18" type="wall" />
 <tile id="19" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="20" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="21" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="22" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="hard" />
  </properties>
 </tile>
 <tile id="23" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="hard" />
  </properties>
 </tile>
 <tile id="24" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="hard" />
  </properties>
 </tile>
 <tile id="25" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="26" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="27" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="28" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="29" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="30" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="31" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="32" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="33" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="34" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="35" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="36" type="floor" />
 <tile id="37" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="38" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="39" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="40" type="floor" />
 <tile id="41" type="floor" />
 <tile id="42" type="floor" />
 <tile id="43" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="44" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="45" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="46" type="floor" />
 <tile id="47" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="48" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="49" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="50" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="51" type="wall" />
 <tile id="52" type="wall" />
 <tile id="53" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="54" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="55" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="56" type="floor" />
 <tile id="57" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="58" type="floor" />
 <tile id="59" type="floor" />
 <tile id="60" type="wall" />
</tileset>
