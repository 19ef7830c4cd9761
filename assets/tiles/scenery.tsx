<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="scenery" tilewidth="480" tileheight="480" columns="5" tilecount="15" objectalignment="center">
 <image source="scenery.png" width="2400" height="1440" />
</tileset>
