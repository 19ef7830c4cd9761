<tileset name="tiles" tilewidth="10" tileheight="10" margin="0" spacing="0" objectalignment="bottomleft" tilerendersize="tile">
 <tileoffset x="0" y="0"/>
 <image source="floor.png" width="80" height="50"/>
 <tile id="1" type="wall"><animation><frame tileid="5" duration="100"/></animation></tile>
 <tile id="2" type="door"><properties><property name="open" type="bool" value="true"/></properties></tile>
 <tile id="3" type="cover"><properties><property name="cover" value="1/4"/></properties></tile>
</tileset>
