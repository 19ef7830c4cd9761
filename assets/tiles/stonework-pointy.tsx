<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="stonework-pointy" tilewidth="192" tileheight="192" columns="10" tilecount="70">
 <tileoffset x="-32" y="22" />
 <image source="stonework.png" width="1920" height="1344" />
 <tile id="0" type="wall" />
 <tile id="1" type="wall" />
 <tile id="2" type="wall" />
 <tile id="3" type="wall" />
 <tile id="4" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="5" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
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
 <tile id="9" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="10" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="11" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="12" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="13" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="14" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="15" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="16" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="17" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="18" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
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
 <tile id="22" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="23" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="24" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="25" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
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
 <tile id="32" type="wall" />
 <tile id="33" type="wall" />
 <tile id="34" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="35" type="wall" />
 <tile id="36" type="wall" />
 <tile id="37" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="38" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="39" type="impassable">
  <properties>
   <property name="light" type="int" value="20" />
  </properties>
 </tile>
 <tile id="40" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="41" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="42" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="43" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="44" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="45" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="46" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="47" type="impassable" />
 <tile id="48" type="impassable" />
 <tile id="53" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="54" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="55" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="56" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="57" type="impassable" />
 <tile id="58" type="impassable" />
</tileset>
