<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="solid-walls-loose" tilewidth="192" tileheight="192" columns="10" tilecount="80" objectalignment="center">
 <image source="solid-walls.png" width="1920" height="1536" />
</tileset>
