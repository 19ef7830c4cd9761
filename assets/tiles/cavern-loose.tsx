<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="cavern-loose" tilewidth="256" tileheight="256" columns="6" tilecount="24" objectalignment="center">
 <image source="cavern.png" width="1536" height="1024" />
</tileset>
