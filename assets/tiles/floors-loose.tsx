<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="floors-loose" tilewidth="128" tileheight="128" columns="10" tilecount="100" objectalignment="center">
 <image source="floors.png" width="1280" height="1280" />
</tileset>
