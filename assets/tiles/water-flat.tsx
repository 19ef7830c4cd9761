<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="water-flat" tilewidth="256" tileheight="256" columns="6" tilecount="24">
 <tileoffset x="-54" y="64" />
 <image source="water.png" width="1536" height="1024" />
 <tile id="0" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="1" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="2" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="3" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="4" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="5" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="average" />
  </properties>
 </tile>
 <tile id="6" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="7" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="8" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="9" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="10" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="11" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="12" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="13" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="14" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="15" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="16" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
 <tile id="17" type="impassable">
  <properties>
   <property name="water" type="bool" value="true" />
  </properties>
 </tile>
</tileset>
