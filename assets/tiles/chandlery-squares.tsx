<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="chandlery-squares" tilewidth="192" tileheight="192" columns="8" tilecount="48">
 <tileoffset x="-32" y="32" />
 <image source="chandlery.png" width="1536" height="1152" />
 <tile id="0" type="impassable" />
 <tile id="1" type="impassable" />
 <tile id="2" type="impassable" />
 <tile id="3" type="impassable" />
 <tile id="4" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="5" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="6" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="7" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="8" type="impassable" />
 <tile id="9" type="impassable" />
 <tile id="10" type="impassable" />
 <tile id="11" type="impassable" />
 <tile id="12" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="13" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="14" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="15" type="difficult">
  <properties>
   <property name="ruggedness" type="string" value="easy" />
  </properties>
 </tile>
 <tile id="16" type="impassable" />
 <tile id="17" type="impassable" />
 <tile id="18" type="impassable" />
 <tile id="19" type="impassable" />
 <tile id="20" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="21" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="22" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="23" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="24" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="25" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="26" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
 <tile id="27" type="impassable">
  <properties>
   <property name="light" type="int" value="15" />
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="light" type="int" value="5" />
  </properties>
 </tile>
</tileset>
