<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="cavern-squares" tilewidth="256" tileheight="256" columns="6" tilecount="24">
 <tileoffset x="-64" y="64" />
 <image source="cavern.png" width="1536" height="1024" />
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
 <tile id="16" type="impassable" />
 <tile id="17" type="impassable" />
</tileset>
