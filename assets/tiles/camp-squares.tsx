<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="camp-squares" tilewidth="192" tileheight="192" columns="7" tilecount="28">
 <tileoffset x="-32" y="32" />
 <image source="camp.png" width="1344" height="768" />
 <tile id="0" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="1" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="2" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="3" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="4" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="5" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="6" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="7" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="8" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="9" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="10" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="11" type="cover">
  <properties>
   <property name="cover" type="string" value="3/4" />
  </properties>
 </tile>
 <tile id="12" type="impassable">
  <properties>
   <property name="light" type="int" value="30" />
  </properties>
 </tile>
 <tile id="13" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="14" type="cover">
  <properties>
   <property name="cover" type="string" value="1/2" />
  </properties>
 </tile>
 <tile id="15" type="cover">
  <properties>
   <property name="cover" type="string" value="1/4" />
  </properties>
 </tile>
</tileset>
